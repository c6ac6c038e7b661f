"""The released address of `classrooms.forms.preview`. Nothing of ours imports it."""

from classrooms.forms.preview import preview_of as preview_of
