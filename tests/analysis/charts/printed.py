from tests.support.charts import CHARTS


def charts_in(pages):
    """The names of the charts of formulas on these pages, in their order."""
    by_question = {chart.question: name for name, chart in CHARTS.items()}
    headings = (heading.text for page in pages for heading in page.find("h2"))
    return [*dict.fromkeys(by_question[each] for each in headings if each in by_question)]
