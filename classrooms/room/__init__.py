"""What every game's live pages share: screens, steering and sockets."""
