"""What if: bots play a season again and again, with one setting changed."""
