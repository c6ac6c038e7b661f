"""Several playings of Home Range under one code: a fair test's halves, generations, a lesson's seasons."""
