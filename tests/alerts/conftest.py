import pytest

from app.alerts.announcing import announce_bad_nodes, announce_incidents, announce_quiet_schedules
from app.alerts.outbox import deliver
from app.alerts.watching import watch_tickets


@pytest.fixture
def config_text(webhook):
    return f'[[notifications]]\nurl = "{webhook.url}"\n'


@pytest.fixture
def told(analyse, database, config, settings, webhook):
    """Posts runs, if given, does what the worker would, and returns the titles of the messages that this brought."""

    def post_and_tell(runs=()):
        earlier = len(webhook.messages)
        analyse(runs)
        for step in (watch_tickets, announce_incidents, announce_bad_nodes):
            step(database, config.notifications)
        announce_quiet_schedules(database, config)
        deliver(database, config.notifications, settings.public_url)
        return webhook.titles[earlier:]

    return post_and_tell
