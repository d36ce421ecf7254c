import io

import pypdf
from markdown_it import MarkdownIt

from flexdoc_cli.report.charts import Chart, Panel, Series, draw
from flexdoc_cli.report.tables import Table, as_latex, as_markdown

TABLE = Table("odd", "50% & more", ["Text", "Score"], [["[a] <b>$x_1$|\\n\n*c*", "1.5 ± 0.2"]])


def test_markdown_renders_cells_as_written():
    page = MarkdownIt().enable("table").render(as_markdown(TABLE))
    assert "<td>[a] &lt;b&gt;$x_1$|\\n *c*</td>" in page
    assert '<td style="text-align:right">1.5 ± 0.2</td>' in page


def test_latex_escapes_every_mark():
    lines = as_latex(TABLE).splitlines()
    assert r"\caption{50\% \& more}" in lines and r"\begin{tabular}{lr}" in lines
    cell = r"{[}a{]} \textless{}b\textgreater{}\$x\_1\$\textbar{}\textbackslash{}n {*}c{*}"
    assert cell + r" & 1.5 $\pm$ 0.2 \\" in lines


def test_a_figure_shows_text_as_text_and_is_repeatable():
    series = [Series("_hidden $x_1$", ["a", "b"], [1, 2], [0.1, 0.1], majority=1)]
    chart = Chart("odd", "", [Panel(r"$\frac$", "x", "y", series, bars=True)])
    files = draw(chart)
    text = pypdf.PdfReader(io.BytesIO(files[".pdf"])).pages[0].extract_text()
    assert "_hidden $x_1$" in text and r"$\frac$" in text
    assert draw(chart) == files
