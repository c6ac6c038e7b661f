from django.contrib.auth.forms import UserCreationForm, UsernameField

from classrooms.models import Teacher


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Teacher
        fields = ["username"]
        field_classes = {"username": UsernameField}
