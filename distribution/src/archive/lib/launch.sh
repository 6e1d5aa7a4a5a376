# shellcheck shell=sh
# Starts the command's JVM. The scripts of the archive and of the repository both read this file.

fail() {
    echo "penstock: $1" >&2
    exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "cannot find $java. Install a JDK, 17 or later, or point JAVA_HOME at one."

# In the C locale a JVM cannot name files outside ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# A JVM cannot tell whether its standard error is a terminal.
if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then terminal=true; else terminal=false; fi

# launch CLASSPATH [ARGS...]
launch() {
    penstock_classpath=$1
    shift
    # Java 24 and later warn that GraalJS loads a native library. Allowing it slows the JVM's start, so only scripts do.
    case "$* " in
        *".js "*) JAVA_OPTS="--enable-native-access=ALL-UNNAMED ${JAVA_OPTS:-}" ;;
    esac
    set -f
    # Without the property on memory access, Java 24 and later warn of Hazelcast in every command for a cluster.
    # shellcheck disable=SC2086 # JAVA_OPTS is a list of words.
    exec "$java" -Dfile.encoding=UTF-8 -Dsun.misc.unsafe.memory.access=allow -Dpenstock.terminal=$terminal ${JAVA_OPTS:-} \
        -cp "$penstock_classpath" dev.penstock.cli.Main "$@"
}
