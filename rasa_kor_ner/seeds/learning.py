"""Seeds and raw text in, a lexicon and its tagger out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.seeds.compounds import learn_compounds
from rasa_kor_ner.seeds.evidence import Annotated, Evidence, Seeds, gather, listed_names
from rasa_kor_ner.seeds.growth import grow
from rasa_kor_ner.seeds.judging import judge, members_of
from rasa_kor_ner.seeds.names import Names
from rasa_kor_ner.seeds.profiles import LARGE_CORPUS, Profiles, pretrained_nouns
from rasa_kor_ner.seeds.report import Template, describe, find_templates
from rasa_kor_ner.seeds.review import ACCEPTED, REJECTED, SEED, Review, Row, write_lookup_tables
from rasa_kor_ner.seeds.tagger import MAX_ODDS, WeakTagger
from rasa_kor_ner.seeds.window import fit_window_model
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.files import Paths, StrPath
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.spans import Span
from rasa_kor_ner.text.tokens import Tokenizer
from rasa_kor_ner.text.vectors import TableVectors
from rasa_kor_ner.text.word2vec import word2vec

_FEW_TOKENS = 5_000
_FEW_MENTIONS = 30


@dataclass(frozen=True, eq=False)
class SeedLexicon:
    tagger: WeakTagger
    notes: list[str]
    """What could not be learned, and why."""
    _profiles: Profiles
    _odds: np.ndarray
    _evidence: list[Evidence]
    _review: Review

    @property
    def types(self) -> Sequence[str]:
        return self.tagger.types

    def tag(self, text: str) -> tuple[Span, ...]:
        return self.tagger.tag(Tokenizer().sentence(text))

    def candidates(self, entity: str, top: int | None = None) -> list[Row]:
        """Return the names found, best first, without those that the user has already ruled on."""
        kind = self._kind(entity)
        is_new = members_of(self._odds)[kind]
        is_new[self._evidence[kind].verdicts(self._profiles.names).seeds] = False
        found = np.flatnonzero(is_new)
        return self._describe(kind, found[np.argsort(-self._odds[kind, found], kind="stable")][:top])

    def templates(self, entity: str, top: int = 20) -> list[Template]:
        return find_templates(self._profiles, self._odds, self._kind(entity), entity, top)

    def save(self, path: StrPath) -> None:
        """Write the lexicon file: for each type the user's own words, then every candidate."""
        self._review.write(path, (row for kind in range(len(self.types)) for row in self._rows(kind)))

    def save_lookup_tables(self, path: StrPath, min_score: float = 0.9) -> None:
        """Write Rasa lookup tables of the seeds, the accepted words and the candidates that score enough."""
        tables = {}
        for own in self._evidence:
            likely = [row.name for row in self.candidates(own.entity) if (row.score or 0) >= min_score]
            tables[own.entity] = list(dict.fromkeys([*own.seeds, *own.accepted, *likely]))
        write_lookup_tables(path, tables)

    def _rows(self, kind: int) -> Iterator[Row]:
        own, index = self._evidence[kind], self._profiles.names.index
        for status, words in ((SEED, own.seeds), (ACCEPTED, own.accepted), (REJECTED, own.rejected)):
            known = [index[key] for key in map(name_key, words) if key in index]
            facts = dict(zip(known, self._describe(kind, np.array(known, int)), strict=True))
            for word in words:
                row = facts.get(index.get(name_key(word), -1), Row(own.entity, word, status))
                yield replace(row, name=word, status=status)
        yield from self.candidates(own.entity)

    def _describe(self, kind: int, chosen: np.ndarray) -> list[Row]:
        own, index = self._evidence[kind], self._profiles.names.index
        seeds = {index[key]: word for word in own.seeds or own.accepted if (key := name_key(word)) in index}
        return describe(self._profiles, own.entity, chosen, self._odds[kind], seeds)

    def _kind(self, entity: str) -> int:
        if entity not in self.types:
            raise KorNerError(f"The lexicon has no type '{entity}'. {suggest(entity, self.types)}")
        return self.types.index(entity)


def learn_lexicon(
    seeds: Seeds,
    corpus: Paths | Corpus | None = None,
    *,
    column: str | None = None,
    review: Review | None = None,
    examples: Sequence[Annotated] = (),
) -> SeedLexicon:
    """Learn each type of `seeds`. Without a corpus, Kiwi's vectors and the `examples` are all there is to go by."""
    review = review or Review()
    evidence = gather(seeds, review, examples)
    if corpus is not None and not isinstance(corpus, Corpus):
        corpus = Corpus.from_files(corpus, column)
    vectors = None if corpus is None else corpus_vectors(corpus)

    texts = [*([] if corpus is None else [corpus]), Corpus.from_sentences(sentence for sentence, _ in examples)]
    names = Names.collect(texts, [pretrained_nouns(), listed_names(evidence, Tokenizer())])
    profiles = Profiles.of(names, corpus, vectors)
    verdicts = [own.verdicts(names) for own in evidence]
    odds = judge(profiles, grow(profiles, verdicts), verdicts)
    order = np.argsort(names.hashes)
    sizes = (members_of(odds) & (names.counts > 0)).sum(axis=1).tolist()
    tagger = WeakTagger(
        {own.entity: size for own, size in zip(evidence, sizes, strict=True)},
        fit_window_model(profiles, odds),
        learn_compounds(profiles, odds),
        names.hashes[order],
        odds.T[order].clip(-MAX_ODDS, MAX_ODDS).astype(np.float32),
        Matcher.of(Entry(word, own.entity) for own in evidence for word in [*own.seeds, *own.accepted]),
        {own.entity: own.rejected for own in evidence},
    )
    return SeedLexicon(tagger, list(_notes(names, corpus, evidence, odds)), profiles, odds, evidence, review)


def corpus_vectors(corpus: Corpus) -> TableVectors:
    """A narrow window groups words by their role and not by their topic. A small corpus needs more passes."""
    return word2vec(corpus, window=2, epochs=5 if len(corpus.ids) > LARGE_CORPUS else 15)


def _notes(names: Names, corpus: Corpus | None, evidence: Sequence[Evidence], odds: np.ndarray) -> Iterator[str]:
    is_tiny = corpus is not None and len(corpus.ids) < _FEW_TOKENS
    if corpus is not None and is_tiny:
        yield (
            f"The corpus has only {len(corpus):,} lines, too few to learn contexts from. The seeds are kept, and "
            "other words come from Kiwi's vectors. Give at least a few thousand lines."
        )
    for own, members in zip(evidence, members_of(odds), strict=True):
        given = len(own.verdicts(names).right)
        for seed in own.seeds:
            if corpus is not None and not _occurs(name_key(seed), corpus):
                yield f"The {own.entity} seed '{seed}' never occurs in the corpus. It is kept; check its spelling."
        if members.sum() <= given:
            yield f"No word is like the seeds of {own.entity}. Add better-known seeds, or a corpus that uses them."
        elif corpus is not None and not is_tiny and (count := names.counts[members].sum()) < _FEW_MENTIONS:
            yield (
                f"The corpus mentions {own.entity} only {count} times, too seldom to learn its contexts. "
                "Add text about it."
            )


def _occurs(key: str, corpus: Corpus) -> bool:
    """Search the text itself, as Kiwi may have cut the word anywhere."""
    letters = np.array([word.norm.replace(" ", "") for word in corpus.words], object)
    if (letters == key).any():
        return True
    step = 1_000_000
    return any(key in "".join(letters[corpus.ids[at : at + step + len(key)]]) for at in range(0, len(corpus.ids), step))
