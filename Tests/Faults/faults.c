// Preloaded into knobs, this makes one system call of a save go wrong. A save starts when it takes its lock.
//
// KNOBS_FAULT=N fails the Nth call with ENOSPC; a write first stores half of its bytes.
// KNOBS_KILL=N kills the process there instead. KNOBS_FAULT_LOG names a file that gets a line for each call.
// KNOBS_SLOW_WHILE names a file; for as long as that exists, fsync does not return.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int count = -1;

static int is_due(const char *variable) { return getenv(variable) && atoi(getenv(variable)) == count; }

static int is_struck(const char *name) {
  if (count < 0) return 0;
  count++;
  FILE *log = getenv("KNOBS_FAULT_LOG") ? fopen(getenv("KNOBS_FAULT_LOG"), "a") : NULL;
  if (log) fprintf(log, "%s\n", name), fclose(log);
  return is_due("KNOBS_FAULT") || is_due("KNOBS_KILL");
}

static int strike(void) {
  if (is_due("KNOBS_KILL")) raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

#define WRAP(type, name, parameters, arguments) \
  type name parameters { return is_struck(#name) ? strike() : REAL(name) arguments; }

WRAP(ssize_t, read, (int f, void *b, size_t n), (f, b, n))
WRAP(int, stat, (const char *p, struct stat *s), (p, s))
WRAP(int, access, (const char *p, int m), (p, m))
WRAP(int, mkdir, (const char *p, mode_t m), (p, m))

WRAP(int, ftruncate, (int f, off_t n), (f, n))
WRAP(int, rename, (const char *a, const char *b), (a, b))
WRAP(int, unlink, (const char *p), (p))
WRAP(int, close, (int f), (f))
WRAP(int, fchown, (int f, uid_t u, gid_t g), (f, u, g))
WRAP(int, fchmod, (int f, mode_t m), (f, m))
WRAP(int, fremovexattr, (int f, const char *k), (f, k))
WRAP(ssize_t, listxattr, (const char *p, char *b, size_t n), (p, b, n))
WRAP(ssize_t, getxattr, (const char *p, const char *k, void *b, size_t n), (p, k, b, n))
WRAP(int, fsetxattr, (int f, const char *k, const void *b, size_t n, int o), (f, k, b, n, o))

int fsync(int file) {
  const char *mark = getenv("KNOBS_SLOW_WHILE");
  while (mark && REAL(access)(mark, F_OK) == 0) usleep(10000);
  return is_struck("fsync") ? strike() : REAL(fsync)(file);
}

int flock(int file, int operation) {
  if (count < 0) count = 0;
  return is_struck("flock") ? strike() : REAL(flock)(file, operation);
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return is_struck("open") ? strike() : REAL(open)(path, flags, mode);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
  if (!is_struck("pwrite")) return REAL(pwrite)(file, bytes, size, offset);
  REAL(pwrite)(file, bytes, size / 2, offset);
  return strike();
}
