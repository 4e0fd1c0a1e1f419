#!/usr/bin/env bash
# Builds the images, and turns each into a file of the same name for Apptainer or Singularity, in the given folder.
set -euo pipefail

folder=$1
engine=${ENGINE:-$(command -v podman || echo docker)}
converter=$(command -v apptainer || echo singularity)
images=$(ENGINE=$engine "$(dirname "$0")/build_images.sh")

mkdir -p "$folder"
for image in $images; do
    file=$folder/${image##*/}
    id=$("$engine" image inspect --format '{{.Id}}' "$image")
    # Compressing an image takes a minute or two, so one that has not changed is kept.
    if [[ ! -f $file ]] || ! grep --quiet --no-messages "$id" "$file.id"; then
        rm -f "$folder/archive.tar"
        "$engine" save --output "$folder/archive.tar" "$image"
        "$converter" build --force "$folder/converted.sif" "docker-archive:$folder/archive.tar"
        mv "$folder/converted.sif" "$file"
        echo "$id" > "$file.id"
        rm "$folder/archive.tar"
    fi
done
