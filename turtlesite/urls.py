from django.urls import include, path

urlpatterns = [path("", include("classrooms.site.urls"))]

handler400 = "classrooms.common.errors.bad_request"
handler403 = "classrooms.common.errors.forbidden"
handler404 = "classrooms.common.errors.not_found"
handler500 = "classrooms.common.errors.server_error"
