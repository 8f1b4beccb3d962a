#include "run/mailbox.h"

#include "core/machine.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

typedef struct Letter {
    Command command;
    STAILQ_ENTRY(Letter) link;
} Letter;

struct Mailbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int bell;
    STAILQ_HEAD(, Letter) letters;
    Frame *frame;
    bool hung_up, left;
    int holders;
    Error failure;
};

Mailbox *mailbox_open(Error *error)
{
    Mailbox *mailbox = calloc(1, sizeof *mailbox);
    int bell = mailbox ? eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) : -1;
    if (bell < 0) {
        error_failed(error, "cannot start the simulation: %s", strerror(errno));
        free(mailbox);
        return NULL;
    }
    pthread_mutex_init(&mailbox->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&mailbox->changed, &attributes);
    STAILQ_INIT(&mailbox->letters);
    mailbox->bell = bell;
    mailbox->holders = 2;
    return mailbox;
}

/* Takes the first letter, if there is one. */
static bool pop(Mailbox *mailbox, Command *command)
{
    Letter *letter = STAILQ_FIRST(&mailbox->letters);
    if (!letter)
        return false;
    STAILQ_REMOVE_HEAD(&mailbox->letters, link);
    *command = letter->command;
    free(letter);
    return true;
}

static void unlock_and_let_go(Mailbox *mailbox)
{
    bool last = --mailbox->holders == 0;
    pthread_mutex_unlock(&mailbox->lock);
    if (!last)
        return;
    for (Command unread; pop(mailbox, &unread);) {
    }
    free(mailbox->frame);
    close(mailbox->bell);
    pthread_cond_destroy(&mailbox->changed);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox);
}

/* Returns false once the deadline has passed. */
static bool wait_for_change(Mailbox *mailbox, double deadline)
{
    if (deadline <= machine_seconds())
        return false;
    deadline = MIN(deadline, INT32_MAX);
    struct timespec until = {(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    return pthread_cond_timedwait(&mailbox->changed, &mailbox->lock, &until) == 0;
}

bool mailbox_send(Mailbox *mailbox, const Command *command, Error *error)
{
    Letter *letter = malloc(sizeof *letter);
    if (!letter)
        return error_no_memory(error);
    letter->command = *command;
    pthread_mutex_lock(&mailbox->lock);
    STAILQ_INSERT_TAIL(&mailbox->letters, letter, link);
    pthread_cond_broadcast(&mailbox->changed);
    pthread_mutex_unlock(&mailbox->lock);
    return true;
}

int mailbox_bell(const Mailbox *mailbox)
{
    return mailbox->bell;
}

Frame *mailbox_take(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    Frame *frame = mailbox->frame;
    mailbox->frame = NULL;
    eventfd_t rings = 0;
    eventfd_read(mailbox->bell, &rings);
    pthread_mutex_unlock(&mailbox->lock);
    return frame;
}

bool mailbox_hang_up(Mailbox *mailbox, double patience, Error *error)
{
    double deadline = machine_seconds() + patience;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->hung_up = true;
    pthread_cond_broadcast(&mailbox->changed);
    while (!mailbox->left && wait_for_change(mailbox, deadline)) {
    }
    bool failed = mailbox->failure.status != STATUS_DONE;
    if (failed)
        *error = mailbox->failure;
    unlock_and_let_go(mailbox);
    return !failed;
}

Mail mailbox_next(Mailbox *mailbox, double deadline, Command *command)
{
    pthread_mutex_lock(&mailbox->lock);
    while (STAILQ_EMPTY(&mailbox->letters) && !mailbox->hung_up &&
           wait_for_change(mailbox, deadline)) {
    }
    Mail mail = pop(mailbox, command) ? MAIL_COMMAND : mailbox->hung_up ? MAIL_HUNG_UP : MAIL_NONE;
    pthread_mutex_unlock(&mailbox->lock);
    return mail;
}

bool mailbox_is_full(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    bool full = mailbox->frame != NULL;
    pthread_mutex_unlock(&mailbox->lock);
    return full;
}

static void keep_generations(Frame *frame, const Frame *older)
{
    if (older->restarts != frame->restarts)
        return;
    size_t kept = MIN(older->generation_count, FRAME_GENERATIONS - frame->generation_count);
    memmove(frame->generations + kept, frame->generations,
            frame->generation_count * sizeof(Report));
    memcpy(frame->generations, older->generations + older->generation_count - kept,
           kept * sizeof(Report));
    frame->generation_count += kept;
}

void mailbox_post(Mailbox *mailbox, Frame *frame)
{
    pthread_mutex_lock(&mailbox->lock);
    if (mailbox->frame)
        keep_generations(frame, mailbox->frame);
    free(mailbox->frame);
    mailbox->frame = frame;
    eventfd_write(mailbox->bell, 1);
    pthread_mutex_unlock(&mailbox->lock);
}

void mailbox_leave(Mailbox *mailbox, const Error *failure)
{
    pthread_mutex_lock(&mailbox->lock);
    mailbox->left = true;
    if (failure)
        mailbox->failure = *failure;
    pthread_cond_broadcast(&mailbox->changed);
    unlock_and_let_go(mailbox);
}
