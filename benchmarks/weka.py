"""Run the real WEKA, for the tests of agreement and the speed comparison."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

_KERNEL = "weka.classifiers.functions.supportVector.NormalizedPolyKernel -E 2"
SCHEMES = {
    "nb": ["weka.classifiers.bayes.NaiveBayes"],
    "nb-multinomial": ["weka.classifiers.bayes.NaiveBayesMultinomial"],
    "j48": ["weka.classifiers.trees.J48"],
    "ibk": ["weka.classifiers.lazy.IBk", "-K", "5"],
    "smo": ["weka.classifiers.functions.SMO", "-C", "2", "-K", _KERNEL],
}
MISSING = "needs Java and WEKA: install Debian's weka, or set WEKA_JAR to weka.jar"
JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")).absolute()

_PREDICTION = re.compile(r"^\s*\d+\s+(\d+):\S*\s+(\d+):", re.MULTILINE)


def is_installed() -> bool:
    return JAR.is_file() and shutil.which("java") is not None


def command(name: str, *options: object) -> list[str]:
    """The command line of one of `SCHEMES`, with the paper's settings."""
    return ["java", "-cp", str(JAR), *SCHEMES[name], *map(str, options)]


def output(name: str, *options: object) -> str:
    """What the command prints, with its errors: WEKA can fail with exit status 0."""
    return subprocess.check_output(command(name, *options), stderr=subprocess.STDOUT, text=True)


def predictions(name: str, *options: object) -> tuple[np.ndarray, np.ndarray]:
    """The true and the predicted classes, as positions in the header, in WEKA's order."""
    shown = output(name, *options, "-p", 0)
    if not (found := _PREDICTION.findall(shown)):
        raise RuntimeError(f"WEKA predicted nothing:\n{shown}")
    true, predicted = np.array(found, int).T - 1
    return true, predicted
