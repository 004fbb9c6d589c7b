"""The system calls that a bot may make. Any other fails, so a new one opens nothing."""

import errno
import fcntl
import os
import resource
import socket
import termios

import pyseccomp as seccomp

FREE = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    copy_file_range creat close close_range dup dup2 dup3 pipe pipe2 flock ftruncate
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 fadvise64
    getdents getdents64 getcwd chdir fchdir readlink readlinkat umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise membarrier get_mempolicy mbind
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack restart_syscall alarm getitimer setitimer pause exit exit_group wait4
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto sendmsg sendmmsg recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp getrlimit
    getrandom uname sysinfo
"""
# Landlock does not guard a file's mode or dates, yet `shutil.copy` must not fail on setting them.
IGNORED = """
    chmod fchmod fchmodat fchmodat2 utime utimes utimensat listxattr llistxattr flistxattr
    fsync fdatasync msync sched_setaffinity
"""
FILE_CONTROLS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL),
    *(fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW),
)
DEVICE_CONTROLS = (termios.FIONBIO, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX)
CLONE_THREAD = 0x10000
SOCKET_TYPE = 0xF
UNKNOWN = -1


def restrict_system_calls(*, has_network: bool, may_exec: bool) -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def answer(action: int, names: str, *conditions: seccomp.Arg) -> None:
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != UNKNOWN:
                calls.add_rule(action, name, *conditions)

    def allow_with(names: str, argument: int, *values: int) -> None:
        for value in values:
            answer(seccomp.ALLOW, names, seccomp.Arg(argument, seccomp.EQ, value))

    answer(seccomp.ALLOW, FREE)
    answer(seccomp.ERRNO(0), IGNORED)
    allow_with("fcntl", 1, *FILE_CONTROLS)
    allow_with("ioctl", 1, *DEVICE_CONTROLS)
    allow_with("kill tgkill", 0, os.getpid())

    # Before Linux 6.2, Landlock lets a file be emptied by opening it for anything but writing.
    for name, flags in (("open", 1), ("openat", 2)):
        answer(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for writing in (os.O_WRONLY, os.O_RDWR):
            mode = seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, writing)
            answer(seccomp.ALLOW, name, mode)

    # Threads, but no processes. The flags of clone3 cannot be seen, so libc must think it absent.
    answer(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    answer(seccomp.ERRNO(errno.ENOSYS), "clone3")

    # It may read its own limits, and set that of its stack, as deep recursion asks.
    itself = seccomp.Arg(0, seccomp.EQ, 0)
    answer(seccomp.ALLOW, "prlimit64", itself, seccomp.Arg(2, seccomp.EQ, 0))
    answer(seccomp.ALLOW, "prlimit64", itself, seccomp.Arg(1, seccomp.EQ, resource.RLIMIT_STACK))

    # asyncio needs a pair. Unlike datagram sockets, streams cannot be pointed at anything else.
    is_stream = seccomp.Arg(1, seccomp.MASKED_EQ, SOCKET_TYPE, socket.SOCK_STREAM)
    answer(seccomp.ALLOW, "socketpair", is_stream)
    if has_network:
        allow_with("socket", 0, socket.AF_INET, socket.AF_INET6)
        answer(seccomp.ALLOW, "connect bind")
    if may_exec:
        answer(seccomp.ALLOW, "execve arch_prctl")
    calls.load()
