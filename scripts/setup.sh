# Set-up steps shared by scripts/play and scripts/test. Each does nothing once its work is done.

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

find_python() {
  local python
  for python in ${PYTHON:+"$PYTHON"} python3 python python3.{14,13,12,11,10}; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  fail "Python 3.10 or later is needed. Install it, or set PYTHON to its path."
}

# Installs Debian packages, but only where that needs no password.
apt_install() {
  local as_root=()
  have apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  say "Installing $* with apt-get"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
    -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120)
  "${apt[@]}" update >/dev/null
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# make_venv FOLDER: an empty environment, unless a working one is there.
make_venv() {
  local python
  "$1/bin/python" -c 'import pip' 2>/dev/null && return
  python=$(find_python)
  say "Making a Python environment in $1"
  "$python" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ||
    fail "$python cannot make environments. On Debian or Ubuntu: sudo apt install python3-venv"
  "$python" -m venv --clear "$1"
}

# when_changed FILE STAMP COMMAND...: runs COMMAND unless it has succeeded for this FILE, here.
when_changed() {
  local state stamp=$2
  state="$PWD $(cksum <"$1")"
  shift 2
  [ "$(cat "$stamp" 2>/dev/null)" = "$state" ] && return
  "$@"
  echo "$state" >"$stamp"
}
