"""UDPipe 1 with its default settings, on gold tags or with its own tagger."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from ufal import udpipe

from induce import Sentence


def _converted(sentence: Sentence, with_tree: bool) -> udpipe.Sentence:
    result = udpipe.Sentence()
    for index, form in enumerate(sentence.words):
        word = result.addWord(form)
        word.upostag = sentence.tags[index]
        word.feats = (sentence.features[index] if sentence.features else "").strip("_")
    if with_tree:
        for number, arc in enumerate(
            zip(sentence.heads or (), sentence.relations or (), strict=True), 1
        ):
            result.setHead(number, *arc)
    return result


def train(trees: Sequence[Sentence], with_tagger: bool = False) -> bytes:
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    for tree in trees:
        sentences.push_back(_converted(tree, True))
    model = udpipe.Trainer.train(
        "morphodita_parsito",
        sentences,
        udpipe.Sentences(),
        "none",
        "" if with_tagger else "none",
        "",
        error,
    )
    if error.occurred():
        raise RuntimeError(error.message)
    return model


def tag_and_parse(
    model: bytes, sentences: Sequence[Sentence], with_tagger: bool = False
) -> tuple[list[list[str]], list[list[int]], list[list[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "model").write_bytes(model)
        loaded = udpipe.Model.load(f"{folder}/model")
    tags, heads, labels = [], [], []
    for sentence in sentences:
        parsed = _converted(sentence, False)
        if with_tagger:
            loaded.tag(parsed, "")
        loaded.parse(parsed, "")
        words = [parsed.words[index + 1] for index in range(len(sentence))]
        tags.append([word.upostag for word in words])
        heads.append([word.head for word in words])
        labels.append([word.deprel for word in words])
    return tags, heads, labels
