"""What to do about Moodle's refusals, whose own messages say little unless the site is in debugging mode."""

from autograder.i18n import _

# These concern one student, and the rest of the class can go on.
ABOUT_ONE_STUDENT = ("userisfilteredout", "usernotconfirmed", "usernotincourse", "userdeleted")


def remedy(code: str, function: str) -> str:
    """Empty for a code that is not known."""
    remedies = {
        "accessexception": _(
            "Ask the site's administrator to check that the token has not expired, that its owner has the capability "
            "webservice/rest:use, and that its service is enabled for them and includes {function}."
        ),
        "invalidtoken": _("Check MOODLE_TOKEN, or ask the site's administrator for a new token."),
        "userisfilteredout": _(
            "As the token's owner, open the assignment's submissions in Moodle, and clear every filter there, those "
            "for status, group and initials too."
        ),
        "usernotconfirmed": _("Ask the site's administrator to confirm the account."),
        "usernotincourse": _("Check their enrolment in the course."),
    }
    return remedies.get(code, "").format(function=function)
