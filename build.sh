#!/usr/bin/env bash
# Builds, runs and tests unbang, and installs what each of those needs.
set -euo pipefail
cd "$(dirname "$0")"

usage='Usage: ./build.sh [COMMAND]

  (none)  write the extension and the web checker to dist/
  run     build, then open the demo shop with the extension loaded
  test    lint everything, then run the Rust and the browser tests
  bench   run the benchmarks, or those named after it
  lint    run only rustfmt, clippy, Biome and tsc'

tools=${UNBANG_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/unbang}
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
bindgen=$tools/wasm-bindgen-$bindgen_version
embedded=src/cli/driver/scripts
export PATH=$PWD/node_modules/.bin:$bindgen/bin:$PATH:$HOME/.cargo/bin:$tools/bin:$tools/conda/bin:/usr/sbin

has() { command -v "$1" >/dev/null; }
fail() { echo "build.sh: $1" >&2; exit 1; }

# Takes PROGRAM:DEBIAN_PACKAGE pairs.
need_programs() {
  local missing=() sudo=
  for pair in "$@"; do has "${pair%:*}" || missing+=("${pair#*:}"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  has apt-get || fail "please install: ${missing[*]}"
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-liberation
}

# For programs that both conda-forge and crates.io have. The first is quicker.
need_tool() {
  if has "$1"; then return; fi
  if ! has micromamba; then
    cargo install "$1" --locked --root "$tools"
  elif [ -d "$tools/conda" ]; then
    micromamba install -q -y -p "$tools/conda" -c conda-forge "$1"
  else
    micromamba create -q -y -p "$tools/conda" -c conda-forge "$1"
  fi
}

need_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || npm ci --prefix "$1"
}

need_toolchain() {
  has cargo || fail "please install Rust 1.95 or later, from https://rustup.rs"
  need_programs c++:build-essential node:nodejs npm:npm zip:zip advzip:advancecomp
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] || rustup target add wasm32-unknown-unknown
  [ -x "$bindgen/bin/wasm-bindgen" ] ||
    cargo install wasm-bindgen-cli --version "$bindgen_version" --bin wasm-bindgen --locked --debug --root "$bindgen"
  need_packages .
}

need_chromium() {
  [ -n "${CHROMIUM:-}" ] || has google-chrome || need_programs chromium:chromium
}

need_test_tools() {
  need_chromium
  [ -n "${FIREFOX:-}" ] || need_programs firefox-esr:firefox-esr
  need_programs nginx:nginx-light apache2:apache2-bin caddy:caddy php-cgi:php-cgi ps:procps openssl:openssl unzip:unzip
  need_programs Xvfb:xvfb xdotool:xdotool
  need_tool geckodriver
  for lock in tests/*/package-lock.json; do need_packages "${lock%/*}"; done
}

run_typescript() {
  esbuild "$1" --bundle --platform=node --format=esm --packages=external --log-level=warning |
    node --input-type=module - "${@:2}"
}

build_core() {
  local profile=${UNBANG_PROFILE:-wasm} out=extension/core/generated
  cargo rustc --lib --crate-type cdylib --target wasm32-unknown-unknown --profile "$profile" -- -C link-arg=--emit-relocs
  local module=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$profile/unbang.wasm
  cmp -s "$module" $out/source.wasm && return
  run_typescript extension/core/build/main.ts "$module" "$profile"
  cp "$module" $out/source.wasm
}

build() {
  need_toolchain
  build_core
  run_typescript extension/build.ts
  for script in monitor reader; do
    esbuild extension/in-page/terminal-$script.ts --bundle --format=iife --target=es2023 --log-level=warning \
      $([ $script = monitor ] || echo --global-name=unbang) \
      --banner:js="// Built from extension/in-page by build.sh. Do not edit." >dist/$script.js
    # Replaced only if it differs, so that cargo does not build again.
    cmp -s dist/$script.js $embedded/terminal-$script.js || cp dist/$script.js $embedded/terminal-$script.js
    rm dist/$script.js
  done
  for browser in chromium firefox; do (cd "dist/$browser" && zip -qrXD "../unbang-$browser.zip" .); done
  # The same deflate, searched harder: 4% smaller than zip -9.
  printf '%s\n' dist/*.zip | xargs -P 2 -n 1 advzip --quiet --recompress --shrink-insane --iter 3
}

lint() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 || rustup component add rustfmt clippy
  for manifest in Cargo.toml tests/.fuzz/Cargo.toml; do
    cargo fmt --check --manifest-path $manifest
    cargo clippy --all-targets --manifest-path $manifest --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
  done
  cargo clippy --lib --target wasm32-unknown-unknown -- -D warnings
  [ -z "${CI:-}" ] || git diff --quiet $embedded || fail "$embedded is out of date: run ./build.sh and commit it"
  biome ci --error-on-warnings
  tsc
  NO_UPDATE_NOTIFIER=1 web-ext lint --source-dir dist/firefox
}

# Most of their time is spent waiting, so a few files run at once.
test_in_browsers_and_servers() {
  node --test --test-concurrency=3 --test-reporter=spec $(find tests -name node_modules -prune -o -name '*.test.mjs' -print | sort)
}

timed() {
  local start=$SECONDS
  "$@"
  echo "build.sh: $* took $((SECONDS - start)) s"
}

case ${1:-build} in
  build) build ;;
  run)
    need_chromium
    build
    exec node tests/browser/support/run-demo.mjs
    ;;
  lint)
    build
    lint
    ;;
  test)
    need_test_tools
    timed build
    timed lint
    timed cargo test
    timed test_in_browsers_and_servers
    ;;
  bench)
    need_test_tools
    need_tool lychee
    need_tool ast-grep
    need_packages benches
    has spider || cargo install spider_cli --version 2.53.9 --no-default-features --features status_code --root "$tools"
    need_programs /usr/bin/time:time rg:ripgrep
    rustup component add rust-docs
    build
    cargo build --release
    node benches/run.mjs "${@:2}"
    ;;
  help | -h | --help) echo "$usage" ;;
  *) fail "$usage" ;;
esac
