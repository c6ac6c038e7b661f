"""What exports hold of all this."""

from classrooms.models import Classroom, Student, Teacher
from classrooms.models.lti import Course, Member
from games.contract import Json


def of_student(student: Student) -> Json:
    found = [{**_course(one.course), **_member(one)} for one in student.memberships.all()]
    return {"courses": found} if found else {}


def of_class(classroom: Classroom) -> Json:
    course = Course.objects.filter(sections__classroom=classroom).first()
    if course is None:
        return {}
    members = course.members.filter(student__classroom=classroom).select_related("student")
    listed = [
        {"student": one.student.name, **_member(one)} for one in members.prefetch_related("sendings__season")
    ]
    return {**_course(course), "students": listed}


def of_teacher(teacher: Teacher) -> Json:
    found = [{"platform": one.platform.address, "id": one.user_id} for one in teacher.platform_accounts.all()]
    return {"platforms": found} if found else {}


def _course(course: Course) -> Json:
    return {"platform": course.platform.address, "course": course.title, "course_id": course.context_id}


def _member(member: Member) -> Json:
    marks = [
        {
            "season": cell.season.code,
            "up_to_date": cell.sent == cell.wanted,
            "problem": cell.detail or cell.problem,
        }
        for cell in member.sendings.all()
    ]
    return {"id": member.user_id, "left": member.left, "marks_sent": marks}
