"""All of a site's data as one file, which restores into either database."""
