"""What a worker remembers of a season, held against the database."""

from dataclasses import replace

from classrooms.live import reading, stage
from classrooms.live.picture import Audience, Viewer
from classrooms.room.painting import paint


def pictures(scene):
    students = [Viewer(Audience.STUDENT, "en", browser) for browser in scene.stage.player_ids]
    front = [Viewer(Audience.DASHBOARD, "en"), Viewer(Audience.PROJECTOR, "en")]
    return [paint(scene, viewer) for viewer in students + front]


def assert_remembers_rightly(season):
    """As a worker that did not make the last change itself."""
    reading._handed_over.clear()
    kept = reading.scene_of(season.pk)
    fresh = replace(kept, stage=reading._load(season.pk, None), once=stage.Memo())
    for pk, playing in fresh.stage.matches.items():
        assert kept.stage.matches[pk].state == playing.state
    assert pictures(kept) == pictures(fresh)
