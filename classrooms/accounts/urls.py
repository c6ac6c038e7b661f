"""Routes into and out of a teacher's account, the administrator's pages, and a substitute's link."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from classrooms.views import accounts, administration, passwords, substitutes

_administration = [
    path("", administration.overview, name="teachers"),
    path("invite/", administration.invite, name="invite"),
    path("invitations/<id:pk>/withdraw/", administration.withdraw_invitation, name="withdraw-invitation"),
    path("sign-up/", administration.allow_sign_up, name="allow-sign-up"),
    path("<id:pk>/", administration.colleague, name="teacher"),
    path("<id:pk>/reset/", administration.reset_link, name="reset-link"),
    path("<id:pk>/role/", administration.role, name="teacher-role"),
    path("<id:pk>/lock/", administration.lock, name="lock-teacher"),
    path("<id:pk>/delete/", administration.delete, name="delete-teacher"),
]

urlpatterns = [
    path("setup/<slug:secret>/", accounts.first_account, name="first-account"),
    path("invitation/<slug:secret>/", accounts.invitation, name="invitation"),
    path("reset/<slug:secret>/", passwords.reset, name="reset"),
    path("demo/<slug:secret>/", accounts.demo, name="demo"),
    path("substitute/<slug:secret>/", substitutes.enter, name="substitute"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("teach/account/", passwords.account, name="account"),
    path("teach/teachers/", include(_administration)),
    path("teach/seasons/<code:code>/substitute/", substitutes.panel, name="substitute-link"),
    path("teach/seasons/<code:code>/substitute/withdraw/", substitutes.withdraw, name="withdraw-substitute"),
]
