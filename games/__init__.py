"""The rules of the games, in pure Python: no Django, no I/O, no clock and no random stream."""
