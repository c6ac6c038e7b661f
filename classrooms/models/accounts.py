"""What guards the accounts."""
