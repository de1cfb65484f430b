"""Types each line and a tab into a shell that has aerobake's installed completion, and prints the resulting words.

usage: complete.py bash|zsh|fish PREFIX LINE...
"""
import shlex
import sys

import pexpect

SETUP = {
    'bash': (['--norc'], 'source {}/bash-completion/completions/aerobake', 'aerobake() { printf "<%s>" "$@"; }'),
    'zsh': (['-f'], 'fpath+=({}/zsh/site-functions); autoload compinit; compinit -Du',
            'aerobake() { printf "<%s>" "$@"; }'),
    'fish': (['--no-config'], 'source {}/fish/vendor_completions.d/aerobake.fish',
             'function aerobake; printf "<%s>" $argv; end'),
}


def main() -> None:
    name, prefix, *lines = sys.argv[1:]
    arguments, load, stand_in = SETUP[name]
    shell = pexpect.spawn(name, arguments, encoding='utf-8', timeout=60, dimensions=(50, 500))
    shell.sendline(f'{load.format(shlex.quote(prefix + "/share"))}; {stand_in}; echo RE""ADY')
    shell.expect('READY')
    for line in lines:
        shell.sendline(f'aerobake {line}\t; echo DO""NE')
        shell.expect(r'((?:<[^<>%]*>)+)DONE')
        print(shell.match.group(1))
    shell.close()


if __name__ == '__main__':
    main()
