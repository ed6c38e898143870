"""Documents with their labels, from text files, tables or Rasa data."""

from dataclasses import replace

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.keywords.extractor import Labels
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.files import Paths, StrPath, expand_paths, format_of
from rasa_kor_ner.text.tables import TABLE_FORMATS, read_table, split_cell

_YAML = ("yml", "yaml")
_CHOICES = "Name a table's column of labels with --by, or use --word or --clusters."


def read_corpus(paths: Paths, text: str | None = None) -> Corpus:
    """Read Rasa examples, or else a document from each line or table row."""
    if _is_rasa_data(paths):
        return Corpus.from_texts(example.text for example in read_nlu(paths).examples)
    return Corpus.from_files(paths, text)


def read_labelled(paths: Paths, by: str | None = None, text: str | None = None) -> tuple[Corpus, Labels]:
    """Read Rasa examples with their intents, or tables with the labels that the column `by` lists."""
    if by in (None, "intent") and _is_rasa_data(paths):
        examples = read_nlu(paths).examples
        return Corpus.from_texts(example.text for example in examples), [example.intent for example in examples]
    by = by or "intent"
    labels = []
    for path in expand_paths(paths):
        if format_of(path) not in TABLE_FORMATS:
            raise KorNerError(f"'{path}' is not a table, so it has no column '{by}'. {_CHOICES}")
        text = text or _text_column(path, by)
        table = read_table(path, [text])
        label_at, text_at = table.index(by), table.index(text)
        labels += [split_cell(row[label_at]) for row in table.rows if row[text_at]]
    if len(set().union(*labels)) < 2:
        raise KorNerError(f"The column '{by}' has fewer than two labels, so there is nothing to compare. {_CHOICES}")
    return Corpus.from_files(paths, text), labels


def _is_rasa_data(paths: Paths) -> bool:
    return any(format_of(path) in _YAML for path in expand_paths(paths))


def _text_column(path: StrPath, by: str) -> str:
    """Korean labels look like short texts, so their column is left out of the search."""
    table = read_table(path, [by])
    if by == "intent" and table.find(by) is None:
        raise KorNerError(f"'{path}' has no intents; its columns are {', '.join(table.columns)}. {_CHOICES}")
    at = table.index(by)
    if len(table.columns) == 1:
        raise KorNerError(f"'{path}' has only the column '{by}'. Add a column of texts.")
    others = replace(
        table,
        columns=table.columns[:at] + table.columns[at + 1 :],
        sample=[row[:at] + row[at + 1 :] for row in table.sample],
    )
    return others.columns[others.text_index()]
