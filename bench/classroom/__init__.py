"""A real server, and simulated people who use it through the controls of its pages."""
