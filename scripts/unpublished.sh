# shellcheck shell=bash
# Sourced, at the repository's root, by the checks that install ack-generate as a user would.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Commits the working tree to $work/ackord, and has Go fetch Ackord from there in place of GitHub.
# The module cache stays the user's, since another would have everything compiled again.
serve_working_tree() {
  git init --quiet "$work/ackord"
  git ls-files --cached --others --exclude-standard | while IFS= read -r file; do
    if [[ -f $file ]]; then printf '%s\n' "$file"; fi
  done | tar -cf - -T - | tar -xf - -C "$work/ackord"
  git -C "$work/ackord" add --all
  git -C "$work/ackord" -c user.name=check -c user.email=check@example.com -c commit.gpgsign=false commit --quiet --message "The working tree"
  export GOPRIVATE=github.com/ackord/ackord GIT_ALLOW_PROTOCOL=file
  export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/ackord.insteadOf" GIT_CONFIG_VALUE_0=https://github.com/ackord/ackord
}
