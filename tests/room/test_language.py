"""The quick answer to which language is being drawn."""

import pytest
from django.utils import translation

from classrooms.live.language import current_language, drawing_in


def test_it_agrees_with_django_inside_and_after_a_drawing_even_one_that_fails():
    def both():
        return current_language(), translation.get_language()

    with translation.override("nl"):
        assert both() == ("nl", "nl")
        with drawing_in("en"):
            with drawing_in("nl"):
                assert both() == ("nl", "nl")
            assert both() == ("en", "en")
        with pytest.raises(OSError, match="failed"), drawing_in("en"):
            raise OSError("failed")
        assert both() == ("nl", "nl")
