"""What passes between this site and a platform. Import it only inside functions."""
