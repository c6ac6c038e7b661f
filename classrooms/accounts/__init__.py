"""Teachers' accounts: links that let someone in, and the count of wrong passwords."""
