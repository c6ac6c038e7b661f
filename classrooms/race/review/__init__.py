"""Looking back on the races of a class: winners, turns and hazards beside their exact expectation."""
