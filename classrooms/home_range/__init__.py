"""Home Range: its forms, screens, review, lessons and paper. `listing` offers them to the site."""

HOME_RANGE = "home_range"
