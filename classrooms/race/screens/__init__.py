"""What Save the Turtle shows a player, the teacher and the projector."""
