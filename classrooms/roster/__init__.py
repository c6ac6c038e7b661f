"""Who is in a class: names, joining and imports."""
