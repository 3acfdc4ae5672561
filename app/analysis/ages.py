"""How long ago, in words."""

from datetime import timedelta

from humanize import naturaltime


def in_words(age: timedelta) -> str:
    if abs(age) < timedelta(minutes=1):
        return "just now"
    return naturaltime(age, months=abs(age.days) > 90)  # or 19 days would be "a month"
