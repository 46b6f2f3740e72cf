"""What formatting does to the modules of the spec suite, and to the example in its manual."""

import re
import subprocess

import pytest
import wast


@pytest.fixture(scope="module")
def format_all(watc, tmp_path_factory):
    """Formats many texts in one run. Gives what the files then hold, and the exit status."""

    def format_all(texts):
        folder = tmp_path_factory.mktemp("texts")
        paths = [folder / f"{number}.wat" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text)
        command = [watc, "fmt", *(path.name for path in paths)]
        status = subprocess.run(command, cwd=folder, capture_output=True).returncode
        return [path.read_bytes() for path in paths], status

    return format_all


@pytest.fixture(scope="module")
def spec_modules(shared):
    paths = (shared / "spec-testsuite").rglob("*.wast")
    scripts = (wast.read_script(path.name, path.read_bytes()) for path in sorted(paths))
    return [module for script in scripts for module in script.modules]


def test_only_white_space_changes_and_only_once(spec_modules, format_all, assemble_all):
    texts = [module.text for module in spec_modules]
    once, _ = format_all(texts)
    assert sum(before != after for before, after in zip(texts, once, strict=True)) > 5000
    assert format_all(once)[0] == once
    assert [b"".join(text.split()) for text in once] == [b"".join(text.split()) for text in texts]

    flags = ("--no-check", "--debug-names")
    binaries, _ = assemble_all(texts, *flags)
    assert sum(binary is not None for binary in binaries) > 5000
    assert assemble_all(once, *flags)[0] == binaries


def test_no_valid_or_ill_typed_module_is_refused(spec_modules, format_all):
    texts = [module.text for module in spec_modules if module.reason in (None, "type mismatch")]
    assert format_all(texts)[1] == 0


def test_a_malformed_module_is_left_as_it_is(spec_modules, format_all):
    reasons = ("unexpected token", "unknown operator", "illegal character", "unclosed string")
    texts = [module.text for module in spec_modules if module.reason in reasons]
    assert format_all(texts) == (texts, 1)


def test_the_example_in_the_manual(root, format_all):
    manual = (root / "docs/formatter.md").read_bytes()
    before, after = re.findall(rb"```wat\n(.*?)```", manual, re.DOTALL)
    assert format_all([before]) == ([after], 0)
