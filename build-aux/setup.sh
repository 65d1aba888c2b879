# What the scripts in this folder share. Sourcing it leaves the working directory alone.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# Standard output belongs to the program that is run.
say() {
  printf '%s\n' "$@" >&2
}

# Prints the comment at the top of the running script.
show_help() {
  sed -n '1d; /^#/!q; s/^# \?//p' "$0"
}

# A client that is set up as a shell function is found through its variable.
conda=$(type -P micromamba mamba conda "${MAMBA_EXE-}" "${CONDA_EXE-}" | head -n 1) || true
environment=$root/_toolkit/conda
data_dirs=${XDG_DATA_DIRS:-/usr/local/share:/usr/share}

# fetch FOLDER GROUP...: makes FOLDER an environment with those groups of conda-forge's packages.
fetch() {
  local folder=$1 verb=install packages

  mapfile -t packages < <("$root/build-aux/install-packages" --conda "${@:2}")
  if [[ -f $folder/packages ]] && ! grep -qvxFf "$folder/packages" <(printf '%s\n' "${packages[@]}"); then
    return
  fi
  if [[ -z $conda ]]; then
    say "Packages from conda-forge need micromamba, mamba or conda, none of which needs root." \
      "Install one, then try again."
    return 1
  fi
  # An interrupted attempt leaves a folder that the clients refuse to write to.
  [[ -f $folder/packages ]] || { rm -rf "$folder" && verb=create; }
  say "Installing packages from conda-forge into $folder with $conda."
  "$conda" "$verb" -y -q -p "$folder" -c conda-forge --override-channels "${packages[@]}" \
    </dev/null >&2 && printf '%s\n' "${packages[@]}" >>"$folder/packages"
}

# enter FOLDER GROUP...: builds from now on with conda-forge's tools and libraries.
enter() {
  fetch "$@" || return
  export PATH=$1/bin:$PATH XDG_DATA_DIRS=$1/share:$data_dirs CC=gcc
  unset CFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH
  # GTK's package leaves this undone, and its file chooser would abort.
  [[ $* != *window* ]] || glib-compile-schemas "$1/share/glib-2.0/schemas" >&2
}

# set_up GROUP...: installs those groups of packages, and sets $nvcc, which is empty without CUDA.
# Where the system cannot have them they come from conda-forge, and do from then on.
set_up() {
  if [[ $* =~ lint|debs ]]; then
    "$root/build-aux/install-packages" "$@" </dev/null
  elif [[ ${COPYSCOPE_CONDA-} || -f $environment/packages ]] ||
    ! "$root/build-aux/install-packages" "$@" </dev/null; then
    enter "$environment" "$@"
  fi
  nvcc=$("$root/build-aux/find-toolkit" </dev/null)
}

# configure NAME [MESON-OPTION...]: makes _build/NAME ready to build.
configure() {
  local folder=$root/_build/$1 options=(-Dcuda=disabled) recipe
  shift
  [[ -z $nvcc || $* == *-Dcuda=disabled* ]] || options=(-Dcuda=enabled "-Dnvcc=$nvcc")
  options+=("$@")

  # Meson remembers what it found, so another toolkit or a moved checkout needs a new start.
  recipe="$root $(command -v meson) ${options[*]} ${nvcc:+$("$nvcc" --version)}"
  [[ -f $folder/recipe && $(<"$folder/recipe") == "$recipe" ]] && return

  rm -rf "$folder"
  meson setup "$folder" "$root" "${options[@]}" >&2 || return
  echo "$recipe" >"$folder/recipe"
  [[ $nvcc ]] || say "" \
    "No CUDA toolkit, 12.0 or later, was found, so this build only opens saved runs." \
    "To measure a GPU, do one of these and run this command again:" \
    "  - install NVIDIA's CUDA Toolkit in /usr/local/cuda, or put its nvcc on PATH;" \
    "  - install micromamba, mamba or conda, with which this command fetches a toolkit itself." ""
}

# compile NAME [TARGET...]: builds in _build/NAME, silently if that is up to date.
compile() {
  local folder=$root/_build/$1
  shift
  [[ $(ninja -C "$folder" -n "$@" 2>&1) == *"no work to do"* ]] || ninja -C "$folder" "$@" >&2
}
