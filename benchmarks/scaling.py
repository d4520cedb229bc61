"""Time and peak memory of training, against the size of the corpus.

python benchmarks/scaling.py CORPUS [--sentences 2000 20000 200000]

Each size runs in a fresh process with an empty compilation cache. The time covers reading,
compiling and training.
"""

import argparse
import json
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from typing import Any


def measure(corpus: str, sentences: int) -> dict[str, Any]:
    started = time.perf_counter()
    from induce import induce_grammar, read_corpus
    from induce.corpus.tagsets import universal_tags

    tags = universal_tags(islice(read_corpus(corpus), 2000))
    grammar = induce_grammar(islice(read_corpus(corpus), sentences), tags=tags)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return {
        "sentences": sentences,
        "trained_on": grammar.diagnostics["training"],
        "steps": len(grammar.elbo),
        "seconds": round(time.perf_counter() - started, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak_megabytes": usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10),
        "load_average": round(os.getloadavg()[0], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--sentences", type=int, nargs="+", default=[2_000, 20_000, 200_000])
    options = parser.parse_args()
    for sentences in options.sentences:
        with tempfile.TemporaryDirectory() as cache:
            os.environ["HDP_CCG_CACHE"] = cache
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                print(
                    json.dumps(pool.submit(measure, options.corpus, sentences).result()), flush=True
                )


if __name__ == "__main__":
    main()
