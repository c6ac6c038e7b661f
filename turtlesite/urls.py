from django.urls import include, path

urlpatterns = [path("", include("classrooms.urls"))]

handler400 = "classrooms.views.errors.bad_request"
handler403 = "classrooms.views.errors.forbidden"
handler404 = "classrooms.views.errors.not_found"
handler500 = "classrooms.views.errors.server_error"
