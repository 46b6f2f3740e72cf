"""Files as people bring them, and the promise that watc loses nothing."""

import fcntl
import os
import pty
import resource
import signal
import stat
import subprocess
from pathlib import Path

import pytest
from cli_support import (
    MISSPELT,
    VALID,
    VALID_BINARY,
    needs_plain_build,
    space_fixture,  # noqa: F401
    wait_until,
)

BOM = "\ufeff"
# Large enough to be mapped, and to fill a pipe with its binary.
LARGE = '(memory 16) (data (i32.const 0) "' + "x" * 1_000_000 + '")'

VARIANTS = {
    "bom": lambda text: BOM + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-final-newline": str.rstrip,
    "scripts": lambda text: text.replace("\n", " ;; 日本語 עברית 🙂\n"),
}


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


@pytest.fixture
def unprivileged(tool):
    """A command prefix under which permissions hold, even for the superuser."""
    return [tool("setpriv"), "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


@pytest.mark.parametrize("vary", VARIANTS.values(), ids=VARIANTS)
def test_variants_give_the_same_bytes_and_positions(space, vary):
    space.write("café au lait.wat", vary(VALID))
    space.run("café au lait.wat")
    assert (space / "café au lait.wasm").read_bytes() == VALID_BINARY
    result = space.run("-", stdin=vary(MISSPELT).encode(), status=1)
    assert result.stderr.startswith("<stdin>:3:22: error: ")


@pytest.mark.parametrize("size", [2**19 - 1, 2**19, 2**19 + 1, 2**19 + 4095])
def test_sizes_round_a_page_boundary(space, size):
    text = VALID.rstrip().rjust(size).encode()
    path = space.write("a.wat", text)
    assert space.run("a.wat", "-o", "-").stdout == VALID_BINARY
    assert space.run("-", stdin=text).stdout == VALID_BINARY
    with path.open("rb") as file:
        assert space.start("-", stdin=file).communicate()[0] == VALID_BINARY


def test_process_substitution(space):
    script = '"$0" <(echo "$1") -o >(cat)'
    assert space.run(VALID, prefix=["bash", "-c", script]).stdout == VALID_BINARY


def test_standard_input_is_read_from_where_it_stands(space):
    with space.write("a.wat", "#!header\n" + VALID.rjust(2**20)).open("rb", buffering=0) as file:
        file.read(9)
        assert space.start("-", stdin=file).communicate()[0] == VALID_BINARY


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VALID.encode("utf-16"), "UTF-16"),
        (VALID_BINARY, "binary"),
        (b'(data "caf\xe9")', "1:11: error: byte 0xE9 is not valid UTF-8"),
        ('(module) (assert_return (invoke "f"))', "script"),
        ("(component (core module))", "component"),
        ("(func\u00a0nop)", "no-break space"),
        ("(data \u201chi\u201d)", "curly"),
    ],
)
def test_one_message_names_what_is_not_wat(space, content, cause):
    space.write("a.wat", content)
    [line] = space.run("a.wat", "--diagnostics=short", status=1).stderr.splitlines()
    assert cause in line


def test_an_empty_file_is_the_empty_module_with_a_warning(space):
    result = space.run("-")
    assert result.stdout == b"\0asm\1\0\0\0"
    assert result.stderr.startswith("<stdin>:1:1: warning: ")


def test_unreadable_inputs(space, unprivileged):
    space.write("folder/secret.wat", VALID).chmod(0)
    for path, cause in [
        ("folder", "it is a folder"),
        ("missing.wat", "No such file"),
        ("folder/secret.wat", "Permission denied"),
    ]:
        result = space.run(path, status=2, prefix=unprivileged)
        assert result.stderr.startswith(f"watc: error: cannot read '{path}': {cause}")


@needs_plain_build
def test_an_input_past_the_limit_is_refused_unread(space):
    os.truncate(space.write("a.wat", ""), 4_000_000_001)
    result = space.run("a.wat", status=2, preexec_fn=limit(resource.RLIMIT_AS, 2**25))
    assert "larger than the limit of 4000000000 bytes" in result.stderr


@needs_plain_build
@pytest.mark.parametrize("megabytes", [16, 24, 32, 48])
def test_running_out_of_memory(space, megabytes):
    space.write("a.wat", "(func)" * 2_000_000)
    result = space.run("a.wat", status=2, preexec_fn=limit(resource.RLIMIT_AS, megabytes << 20))
    assert result.stderr == "watc: error: out of memory while working on 'a.wat'\n"
    assert space.names() == ["a.wat"]


def test_a_snippet_of_a_100_mb_row_is_clipped(space):
    half = "nop " * 12_500_000
    result = space.run("-", stdin=f"(func {half}bogus {half})".encode(), status=1)
    first, snippet, carets = result.stderr.splitlines()
    assert first.startswith("<stdin>:1:50000007: error")
    assert len(snippet) < 250
    assert snippet.index("bogus") == carets.index("^~~~~")


def wait_until_blocked(process):
    wait_until(lambda: "(sleeping)" in Path(f"/proc/{process.pid}/status").read_text())


@pytest.mark.parametrize(("size", "keep"), [(2**10, 0.5), (2**20, 0), (2**20, 0.9)])
@pytest.mark.parametrize("filler", ["", "nop ", ")", '"'])
@pytest.mark.parametrize("phases", range(1, 5))
def test_an_input_that_changes_while_it_is_read(space, size, keep, filler, phases):
    text = "(func (block (nop)))\n" * (size // 20)
    path = space.write("a.wat", text)
    os.utime(path, (0, 0))
    # A pipe with room for only so many lines of log holds watc at the end of a phase.
    reader, writer = os.pipe()
    line = space.run("a.wat", "-v", "-o", "-").stderr.splitlines(keepends=True)[0]
    os.write(writer, b"\n" * (fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ) - (phases - 1) * len(line)))
    with space.start("a.wat", "-v", "-j1", stderr=writer) as process, open(reader, "rb") as log:
        os.close(writer)
        wait_until_blocked(process)
        kept = text[: int(len(text) * keep)]
        path.write_text(kept + (filler * len(text))[: len(text) - len(kept)])
        assert log.read().endswith(b"cannot read 'a.wat': it changed while it was being read\n")
    assert process.returncode == 2
    assert space.names() == ["a.wat"]


def test_a_long_pipe_gives_the_same_as_a_file(space):
    expected = space.run(space.write("a.wat", LARGE), "-o", "-").stdout
    assert space.run("-", stdin=LARGE.encode()).stdout == expected


@needs_plain_build
def test_a_long_pipe_needs_little_address_space(space):
    result = space.run("-", stdin=LARGE.encode(), preexec_fn=limit(resource.RLIMIT_AS, 2**27))
    assert result.stdout.endswith(b"x" * 1_000_000)


def test_pipes_that_do_not_block(space):
    def unblock():
        os.set_blocking(0, False)
        os.set_blocking(1, False)

    expected = space.run("-", stdin=LARGE.encode()).stdout
    process = space.start("-", stdin=subprocess.PIPE, preexec_fn=unblock)
    wait_until_blocked(process)
    assert process.communicate(LARGE.encode()) == (expected, b"")


def test_a_binary_is_not_assembled_onto_itself(space):
    space.write("a.wasm", VALID_BINARY)
    assert "not a binary" in space.run("a.wasm", status=2).stderr


def test_an_error_leaves_the_old_output(space):
    space.write("a.wat", MISSPELT)
    old = space.write("a.wasm", "old")
    space.run("a.wat", status=1)
    assert old.read_text() == "old"


@pytest.mark.parametrize("command", [[], ["fmt"], ["fix"]])
def test_a_full_disk_leaves_the_old_file(space, command):
    text = LARGE + ("   (func)" if command != ["fix"] else " // comment")
    source = space.write("a.wat", text)
    old = space.write("a.wasm", "old")
    result = space.run(*command, "a.wat", status=2, preexec_fn=limit(resource.RLIMIT_FSIZE, 5000))
    assert result.stderr.startswith("watc: error: cannot write 'a.wa")
    assert (source.read_text(), old.read_text()) == (text, "old")
    assert space.names() == ["a.wasm", "a.wat"]


def test_a_map_that_cannot_be_written_leaves_the_old_module(space):
    space.write("a.wat", VALID)
    old = space.write("a.wasm", "old")
    space.run("a.wat", "--source-map=missing/a.map", status=2)
    assert old.read_text() == "old"
    assert space.names() == ["a.wasm", "a.wat"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_the_old_output_and_nothing_else(space, number):
    space.write("a.wat", VALID)
    old = space.write("a.wasm", "old")
    # With no reader for the map, watc waits while the new module is still a temporary file.
    os.mkfifo(space / "map")
    process = space.start(
        "a.wat",
        "--source-map=map",
        "--source-map-url=map",
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    wait_until(lambda: len(space.names()) == 4)
    wait_until(lambda: process.send_signal(number) or process.poll() is not None)
    assert process.communicate() == (b"", b"")
    assert process.returncode == -number
    assert old.read_text() == "old"
    assert space.names() == ["a.wasm", "a.wat", "map"]


def test_a_closed_pipe_ends_quietly(space):
    space.write("a.wat", LARGE)
    process = space.start("a.wat", "-o", "-")
    process.stdout.close()
    assert process.communicate()[1] == b""
    assert process.returncode == -signal.SIGPIPE


def test_a_full_standard_output_is_an_error(space):
    with open("/dev/full", "wb") as full:
        result = space.run("-", stdin=VALID.encode(), stdout=full, status=2)
    assert "No space left" in result.stderr


@pytest.mark.parametrize("dangling", [False, True])
def test_symbolic_links_are_written_through(space, dangling):
    space.write("a.wat", VALID)
    real = space.write("out/deep/real.wasm", "old")
    if dangling:
        real.unlink()
    (space / "out/hop").symlink_to("deep/real.wasm")
    (space / "a.wasm").symlink_to("out/hop")
    space.run("a.wat")
    assert (space / "a.wasm").is_symlink()
    assert real.read_bytes() == VALID_BINARY


def test_a_loop_of_links_is_an_error(space):
    space.write("a.wat", VALID)
    (space / "a.wasm").symlink_to("a.wasm")
    assert "symbolic links" in space.run("a.wat", status=2).stderr


def test_a_fifo_is_written_to(space):
    space.write("a.wat", VALID)
    os.mkfifo(space / "a.wasm")
    with space.start("a.wat") as process:
        assert (space / "a.wasm").read_bytes() == VALID_BINARY
    assert process.returncode == 0
    assert (space / "a.wasm").is_fifo()


def test_a_device_is_written_to_but_standard_output_is_no_terminal(space):
    space.write("a.wat", VALID)
    main, terminal = pty.openpty()
    with open(main, "rb", buffering=0) as screen, open(terminal, "wb") as device:
        assert "terminal" in space.run("a.wat", "-o", "-", stdout=device, status=2).stderr
        space.run("a.wat", "-o", os.ttyname(terminal))
        assert screen.read(4) == b"\0asm"


def test_a_link_to_an_open_file_adds_to_that_file(space):
    space.write("a.wat", VALID)
    with space.write("log", "before").open("ab") as log:
        space.run("a.wat", "-o", "/dev/fd/1", stdout=log)
    assert (space / "log").read_bytes() == b"before" + VALID_BINARY


@pytest.mark.parametrize("output", ["a.wat", "./a.wat", "soft", "hard"])
def test_the_input_is_never_the_output(space, output):
    source = space.write("a.wat", VALID)
    (space / "soft").symlink_to("a.wat")
    os.link(source, space / "hard")
    assert "it is the input" in space.run("a.wat", "-o", output, status=2).stderr
    with source.open("rb") as file:
        process = space.start("-", "-o", output, stdin=file)
        assert b"it is the input" in process.communicate()[1]
    assert source.read_text() == VALID


def test_permissions_of_outputs(space, unprivileged):
    space.write("a.wat", VALID)
    output = space / "a.wasm"
    space.run("a.wat", umask=0o027)
    assert stat.S_IMODE(output.stat().st_mode) == 0o640
    output.chmod(0o755)
    space.run("a.wat", umask=0o077)
    assert stat.S_IMODE(output.stat().st_mode) == 0o755
    output.chmod(0o444)
    assert "Permission denied" in space.run("a.wat", status=2, prefix=unprivileged).stderr


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("command", "before"),
    [("fmt", "(module\n      (func)) ;; é\n"), ("fix", "(module\n  (func)) // é\n")],
)
def test_rewriting_keeps_mode_line_ends_mark_and_links(space, command, before, end):
    source = space.write("real/a.wat", BOM + before.replace("\n", end))
    source.chmod(0o750)
    (space / "link.wat").symlink_to("real/a.wat")
    space.run(command, "link.wat")
    assert source.read_bytes().decode() == BOM + "(module\n  (func)) ;; é\n".replace("\n", end)
    assert stat.S_IMODE(source.stat().st_mode) == 0o750
    assert (space / "link.wat").is_symlink()
    inode = source.stat().st_ino
    space.run(command, "link.wat")
    assert source.stat().st_ino == inode


def test_only_a_file_in_a_folder_is_rewritten(space):
    source = space.write("a.wat", "(func   )")
    with source.open("rb") as file:
        process = space.start("fmt", "/dev/fd/0", stdin=file, stderr=subprocess.STDOUT)
        assert b"cannot rewrite" in process.communicate()[0]
    assert source.read_text() == "(func   )"
