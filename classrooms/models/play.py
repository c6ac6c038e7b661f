"""A match, which is one playing of a season: its seats, moves, log, snapshot and result."""

from django.db import models

from classrooms.models.seasons import Player, Season, World, new_stamp
from games.contract import MISSES_UNTIL_AWAY, Phase

MOVE_LENGTH, DRAFT_LENGTH = 40, 200


class Match(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="matches")
    world = models.ForeignKey(World, models.CASCADE, related_name="matches")
    rules_version = models.PositiveSmallIntegerField()
    """It is played and replayed under these rules, whichever have come since."""
    solo = models.BooleanField(default=False)
    """Played on one device at its own pace."""
    table = models.PositiveSmallIntegerField(default=0)
    """From 1, if it is played in turn at a table. A rematch keeps the number."""
    attempt = models.PositiveSmallIntegerField(default=1)
    """Only a player's first try counts."""
    phase = models.CharField(max_length=5, default=Phase.LOBBY.value)
    round = models.PositiveIntegerField(default=0)
    deadline = models.DateTimeField(null=True, db_index=True)
    overtime = models.BooleanField(default=False)
    """The deadline has been put back for those who get extra time."""
    undo_time = models.BooleanField(default=False)
    """Only a removal has completed the round, and the deadline is the teacher's time to undo it."""
    lapsed = models.BooleanField(default=False)
    """This round's time has run out with nobody choosing."""
    entry_count = models.PositiveIntegerField(default=0)
    stamp = models.BigIntegerField(default=new_stamp)

    class Meta:
        ordering = ["pk"]

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.PLACE, Phase.PLAY)

    @property
    def is_over(self) -> bool:
        return self.phase == Phase.OVER


class Snapshot(models.Model):
    """The game's state after the last entry of the log."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="snapshot")
    state = models.JSONField()


class Result(models.Model):
    """The record of a finished match. It is stored, so that no later change of rules rewrites it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="result")
    record = models.JSONField()


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    """Permanent, and unique across the season: the seat's dice hang on it."""
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    role = models.CharField(max_length=10)
    name = models.CharField(max_length=40)
    """The generated name, which is all that classmates see."""
    joined_round = models.PositiveIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)
    """Automatic moves in a row."""
    moved_on = models.BooleanField(default=False)
    """It has been given up for another table or a rematch, and stays for the record."""
    abandoned = models.BooleanField(default=False)
    """No browser holds its player."""
    left_out = models.BooleanField(default=False)
    """The teacher has taken it out of the figures."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_seat_per_number")]

    @property
    def away(self) -> bool:
        return self.abandoned or self.missed >= MISSES_UNTIL_AWAY


class Move(models.Model):
    """A seat's current choice in one round."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    round = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()
    move = models.CharField(max_length=MOVE_LENGTH, blank=True)
    draft = models.CharField(max_length=DRAFT_LENGTH, blank=True)
    sequence = models.PositiveBigIntegerField()
    """Given by the page, and higher for each new choice, so that a late retry can't undo a newer one."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "round", "seat"], name="one_move_per_round")]


class Entry(models.Model):
    """One input in a match's append-only log. It names seats, never people."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    data = models.JSONField()
    outcome = models.JSONField(null=True)
    """What closing a round gave, as the record shows it."""

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_entry_per_number")]
