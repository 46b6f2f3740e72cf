# Completion of watc for fish.

set -l commands check fix fmt explain lsp
set -l reads -c watc -n 'not __fish_seen_subcommand_from explain lsp'
set -l checks -c watc -n 'not __fish_seen_subcommand_from fix fmt explain lsp'
set -l assembles -c watc -n "not __fish_seen_subcommand_from $commands"
set -l warnings 'warnings (watc explain | string replace -rf " +warning\$" "")'

complete -c watc -n 'test (count (commandline -opc)) = 1' -a "$commands"
complete -c watc -s h -l help -d 'Print the help'
complete -c watc -n '__fish_seen_subcommand_from fix' -l dry-run -d 'Show the diff and change nothing'
complete -c watc -n '__fish_seen_subcommand_from fmt' -l check -d 'Only name the files that would change'
complete -c watc -n '__fish_seen_subcommand_from explain' -l markdown -d 'Print the reference page'
complete -c watc -n '__fish_seen_subcommand_from explain' -f -a '(watc explain | string replace -r " +" \t)'
complete -c watc -n '__fish_seen_subcommand_from lsp' -l stdio -d 'Use standard input and output'

complete $reads -s j -l jobs -x -d 'Threads to use'
complete $reads -s v -l verbose -d 'Log the phases and their times'
complete $reads -l diagnostics -x -a 'pretty short json sarif github' -d 'How to show errors'
complete $reads -l color -x -a 'auto always never' -d 'When to use colour'
complete $reads -l editor -x -a 'auto none vim emacs' -d 'Whose columns to count'
complete $reads -l max-errors -x -d 'The most to show for a file'

complete $checks -s A -l allow -x -a $warnings -d 'Turn off a warning'
complete $checks -s D -l deny -x -a $warnings -d 'Make a warning an error'
complete $checks -l features -x -a 'wasm1 wasm2 wasm3 all' -d 'The version of the standard'
complete $checks -l enable-all
for name in mutable-globals saturating-float-to-int sign-extension multi-value bulk-memory \
    reference-types simd tail-call extended-const function-references gc multi-memory memory64 \
    exceptions relaxed-simd threads legacy-exceptions wide-arithmetic custom-page-sizes
    complete $checks -l enable-$name
    complete $checks -l disable-$name
end

complete $assembles -l version -d 'Print the version'
complete $assembles -s o -l output -r -d 'Where to write'
complete $assembles -l debug-names -d 'Write the name section'
complete $assembles -s g -d 'Write DWARF and the name section'
complete $assembles -l source-map -d 'Write a source map'
complete $assembles -l source-map-url -x -d 'Where the module says that its map is'
complete $assembles -s r -l relocatable -d 'Write an object for wasm-ld'
complete $assembles -l no-canonicalize-leb128s -d 'Write sizes in five bytes'
complete $assembles -l no-check -d 'Write the module even if it is invalid'
complete $assembles -s d -l dump-module -d 'Print the bytes with their meaning'
complete $assembles -l emit -x -a 'tokens tokens-json ir ir-json' -d 'Print a listing instead'
