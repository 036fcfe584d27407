"""The chart of impurity against one class's share of the rows, which two lessons draw."""

from explorer.charts import style
from explorer.charts.style import INK, QUIET, Figure, Trace

LINES = {
    "gini": {"color": INK, "width": 3},
    "entropy": {"color": INK, "width": 3, "dash": "11px,6px"},
    "misclassification": {"color": QUIET, "width": 2.5, "dash": "dot"},
}


def share_chart(traces: list[Trace], across: str, up: str, **layout: object) -> Figure:
    figure = style.figure(
        traces,
        xaxis=style.axis(across, range=[0, 1], dtick=0.25, fixedrange=True),
        yaxis=style.axis(up, rangemode="tozero", showgrid=True, fixedrange=True, nticks=6),
        showlegend=True,
        **layout,
    )
    figure["layout"]["legend"] |= {"itemsizing": "trace", "itemwidth": 42}
    return figure
