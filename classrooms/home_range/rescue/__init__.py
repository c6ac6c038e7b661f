"""Rescue the prairie: teams spend a budget on culverts and plantings, and test what they propose."""
