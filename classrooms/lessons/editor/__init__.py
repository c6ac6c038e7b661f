"""The lesson editor: its controls, the changes that they make, and where those are kept."""
