# shellcheck shell=bash

# annotate error|warning TEXT
annotate() {
  local text=${2//'%'/%25}
  text=${text//$'\r'/%0D}
  printf '::%s title=layerlint::%s\n' "$1" "${text//$'\n'/%0A}"
}

fail() {
  annotate error "$*"
  exit 2
}
