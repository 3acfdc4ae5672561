"""A ticket's evidence as plots: one for each criterion and system."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import select

from app.analysis.units import convertible
from app.results.tables import Series
from app.tickets.judging import Judgement
from app.web.charts.history import history_plot
from app.web.charts.timeplot import TimePlot

MOST_PLOTS = 8
CELLS_PER_PLOT = 8


class EvidencePlot(NamedTuple):
    title: str
    subtitle: str
    series_ids: list[int]
    plot: TimePlot


def evidence_plots(judgement: Judgement) -> list[EvidencePlot]:
    """Each has the cells' series, their controls, the limits and the ticket's dates."""
    groups = defaultdict(list)
    for number, cell, walked in judgement.found:
        if walked and walked.series_ids:
            groups[number, cell.system].append(walked)

    plots = []
    for (number, system), cells in list(groups.items())[:MOST_PLOTS]:
        criterion, definition = judgement.evidence[number].criterion, judgement.definition
        newest = sorted(cells, key=lambda walked: walked.walk.newest.reading.time)[-CELLS_PER_PLOT:]
        ids = {series_id for walked in newest for series_id in walked.series_ids + walked.control_series_ids}
        found = judgement.db.scalars(select(Series).where(Series.id.in_(ids)).order_by(Series.id))
        unit = criterion.unit or ""
        series = [one for one in found if convertible(one.unit, unit)]
        if not series or criterion.limit is None:
            continue
        plot = history_plot(judgement.db, series, end=judgement.question.at)
        plot.add_limit(criterion.limit.value, unit, "limit")
        if criterion.control_limit and criterion.control_limit != criterion.limit:
            plot.add_limit(criterion.control_limit.value, unit, "control's limit", tone="neutral")
        for label, time in (("opened", definition.opened), ("closed", definition.closed)):
            if time:
                plot.add_mark(time, f"ticket {label}")
        plots.append(EvidencePlot(str(system), f"{criterion.check} · {criterion.metric}", sorted(ids), plot))
    return plots
