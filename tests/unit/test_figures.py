import pytest

from semgauge.report.style import canvas, legend_below


@pytest.mark.parametrize(
    ("count", "label", "rows"),
    [(1, "a", 1), (6, "a", 1), (6, "random vectors", 2), (3, "W" * 36, 3)],
)
def test_a_legend_wraps_to_stay_inside_its_figure(count, label, rows):
    figure = canvas("", 3)
    axes = figure.subplots()
    for _ in range(count):
        axes.plot([0, 1], label=label)
    legend_below(figure)
    figure.draw_without_rendering()
    (legend,) = figure.legends
    assert 0 < legend.get_window_extent().x0 < legend.get_window_extent().x1 < figure.bbox.width
    assert len({round(text.get_window_extent().y0) for text in legend.get_texts()}) == rows
