# shellcheck shell=sh
# Shared by start and test: `prepare FOLDER EXTRAS` finds or gets a Python, for prepare.py to do the
# rest. UNO-Windows.bat does the same.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

fail() {
  printf '%s\n' "" "$@" >&2
  exit 1
}

find_python() {
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
    python=$(command -v "$name") || continue
    # On a Mac this one is too old, and running it offers to install the developer tools.
    [ "$(uname -s) $python" != "Darwin /usr/bin/python3" ] || continue
    "$python" "$root/scripts/prepare.py" check 2>/dev/null && return 0
  done
  return 1
}

pinned() {
  sed -n "s/^$1 //p" "$root/scripts/uv.txt"
}

# Some of the game's parts are not built for 32 bits. A Raspberry Pi can have such a system on a
# 64-bit kernel.
need_64_bits() {
  case "$(uname -m) $(getconf LONG_BIT 2>/dev/null)" in
    armv[5-8]* | i?86* | *" 32") fail \
      "El juego necesita un sistema de 64 bits, y este es de 32. Ábrelo en otro equipo y juega aquí con el navegador." \
      "The game needs a 64-bit system, and this one is 32-bit. Start it on another computer, and play here in the browser." ;;
  esac
}

download_uv() {
  case "$(uname -s) $(uname -m)" in
    "Darwin arm64") target=aarch64-apple-darwin ;;
    "Darwin x86_64") target=x86_64-apple-darwin ;;
    "Linux x86_64" | "Linux aarch64") target=$(uname -m)-unknown-linux-musl ;;
    *) fail "Instala Python 3.13 y vuelve a intentarlo." "Install Python 3.13, and try again." ;;
  esac
  echo "No hay un Python adecuado. Descargando uv, que traerá uno; no hace falta ser administrador." >&2
  echo "There is no suitable Python. Downloading uv, which will get one; no administrator is needed." >&2
  work=$root/.uv/$$
  mkdir -p "$work" || fail \
    "No se puede escribir en esta carpeta. Cópiala a tu carpeta personal y vuelve a intentarlo allí." \
    "This folder cannot be written to. Copy it into your home folder, and try again there."
  trap 'rm -rf "$work"' EXIT
  url=$(pinned release)/uv-$target.tar.gz
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 20 "$url"
  else
    wget --no-verbose --timeout=20 --tries=2 --output-document=- "$url"
  fi >"$work/archive" || fail \
    "No se ha podido descargar uv. Comprueba que hay internet y vuelve a intentarlo." \
    "uv could not be downloaded. Check that the internet works, and try again."
  sum=$({ sha256sum || shasum -a 256; } <"$work/archive" 2>/dev/null) || true
  [ "${sum%% *}" = "$(pinned "uv-$target.tar.gz")" ] || fail \
    "Lo descargado no es el uv esperado, y se ha descartado. Prueba desde otra red." \
    "The download is not the uv that was expected, and has been thrown away. Try another network."
  tar -xzf "$work/archive" -C "$work"
  mv "$work/uv-$target/uv" "$uv"
  rm -rf "$work"
}

prepare() {
  venv=$root/$1
  "$venv/bin/python" "$root/scripts/prepare.py" ready "$@" 2>/dev/null && return 0
  if find_python; then
    "$python" "$root/scripts/prepare.py" make "$@"
    return
  fi
  need_64_bits
  uv=$(command -v uv) || uv=$root/.uv/uv
  "$uv" --managed-python --version >/dev/null 2>&1 || uv=$root/.uv/uv # theirs may be too old
  [ -x "$uv" ] || download_uv
  echo "Buscando o descargando Python... / Finding or downloading Python..." >&2
  set -- "$root/scripts/prepare.py" make "$@"
  # Without --managed-python, uv would take the very Python that has just been passed over.
  with_python() { "$uv" run --no-project --managed-python --python ">=3.11,<3.15" python "$@" </dev/null; }
  with_python -c pass || fail \
    "No se ha podido descargar Python. Comprueba que hay internet y vuelve a intentarlo." \
    "Python could not be downloaded. Check that the internet works, and try again."
  with_python "$@"
}
