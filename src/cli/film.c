/* `ecotone film`: replays a source, and writes its frames as a GIF or as numbered stills. */
#include "base/machine.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/replay_source.h"
#include "sim/tracking.h"
#include "store/versus.h"
#include "tui/film/film_frame.h"
#include "tui/film/image_files.h"

#include <errno.h>
#include <inttypes.h>

/* Without --every, a longer run is thinned to about this many frames. */
enum { DEFAULT_FRAMES = 300 };

typedef struct {
    const Options *options;
    Film film;
    uint64_t stop, frames;
    Path label;       /* of the second twin */
    Directory stills; /* zeroed without --stills */
    Error *error;
    bool has_failed; /* the simulation has, and not the writing of the GIF */
} FilmJob;

static bool choose_colours(Film *film, const char *name, Error *error)
{
    const World *world = film->sim[0]->preset.world;
    const char *names[MAX_TRAITS + 4] = {"species"};
    int count = 1;
    for (; (size_t)count <= world_trait_count(world); count++)
        names[count] = world_trait(world, (size_t)count - 1)->name;
    int first_ancestry = count;
    if (world_has_ancestry(world))
        names[count++] = "founder";
    if (world->strain_count)
        names[count++] = "strain";
    int choice = world->strain_count ? count - 1 : 0;
    if (name && !text_to_choice(name, names, "colouring", &choice, error))
        return error_at(error, "--colour");
    film->trait = choice < first_ancestry ? (uint32_t)choice : 0;
    film->colours = choice < first_ancestry
                        ? BY_NO_ANCESTRY
                        : (AncestryColours)(BY_FOUNDER + choice - first_ancestry);
    return true;
}

static bool open_twin(FilmJob *job, Error *error)
{
    const Request *request = &job->options->request;
    Film *film = &job->film;
    film->sim[TWIN_B] = versus_open(film->sim[TWIN_A], request, 0, error);
    film->count += film->sim[TWIN_B] != NULL;
    job->label = path_format("B:");
    for (size_t i = 0; i < request->versus_count; i++)
        job->label = path_format("%s %s", job->label.text, request->versus[i]);
    film->label[TWIN_A] = "A: control";
    film->label[TWIN_B] = job->label.text;
    return film->sim[TWIN_B] != NULL;
}

static bool prepare(FilmJob *job, Error *error)
{
    const Request *request = &job->options->request;
    const FilmOptions *wanted = &job->options->film;
    Film *film = &job->film;
    *film = (Film){1,
                   {replay_source_open(request, NULL, &job->stop, error)},
                   .angle = (Angle)wanted->view,
                   wanted->size};
    if (!film->sim[0] || !choose_colours(film, wanted->colour, error) ||
        (request->versus_count && !open_twin(job, error)))
        return false;
    if (wanted->start > job->stop)
        return error_input(
            error, "--start is past the run's stop at tick %" PRIu64 " (see --ticks)", job->stop);
    if (film->angle != FROM_TOP && film->sim[0]->preset.world->shape != SHAPE_CUBE)
        return error_input(error, "--view: %s is flat", film->sim[0]->preset.world->name);
    film->every = request->every != NOT_GIVEN
                      ? request->every
                      : (MAX(job->stop - wanted->start, 1) - 1) / DEFAULT_FRAMES + 1;
    for (size_t i = 0; film->colours == BY_FOUNDER && i < film->count; i++) {
        if (!sim_track(film->sim[i], error))
            return false;
    }
    return film_open(film, error) &&
           (!wanted->stills ||
            directory_make(&job->stills, &working_directory, wanted->stills, error));
}

/* The delays are rounded so that their sum keeps time. */
static bool write_frame(FilmJob *job, CGIF *gif, Error *error)
{
    uint64_t fps = (uint64_t)job->options->film.fps;
    uint64_t number = job->frames++;
    return film_draw(&job->film, error) &&
           (!job->options->film.stills ||
            file_write(&job->stills, text_format("%05" PRIu64 ".png", number).text, png_put,
                       &job->film.image, error)) &&
           (!gif ||
            gif_add_frame(gif, &job->film.image,
                          (int)((number + 1) * 100 / fps - number * 100 / fps)) ||
            error_failed(error, "%s: %s", job->options->request.out, strerror(errno)));
}

/* A signal ends the film early, with the frames so far. So does the end of every twin's world. */
static bool write_frames(FilmJob *job, CGIF *gif, Error *error)
{
    Film *film = &job->film;
    BatchTimer timer = batch_timer_start(REPLAY_BATCH_SECONDS);
    double began = machine_seconds();
    double shown = began;
    uint64_t start = job->options->film.start;
    for (uint64_t tick = start;; tick = MIN(tick + film->every, job->stop)) {
        bool is_over = true;
        for (size_t i = 0; i < film->count; i++) {
            if (!replay_to(film->sim[i], tick, job->stop,
                           tick == start ? &job->options->request : &(Request){0}, &timer, error))
                return signals_received() && job->frames > 0;
            is_over &= film->sim[i]->ended;
        }
        if (!write_frame(job, gif, error))
            return false;
        if (is_over || tick == job->stop || film->sim[0]->reached_until)
            return true;
        if (machine_seconds() - shown > REPLAY_BATCH_SECONDS) {
            shown = machine_seconds();
            progress_show_units("frame", job->frames,
                                (job->stop - start + film->every - 1) / film->every + 1,
                                (double)job->frames / (shown - began));
        }
    }
}

static bool put_gif(const void *context, FILE *file)
{
    FilmJob *job = *(FilmJob *const *)context;
    CGIF *gif = gif_open(file, &job->film.image);
    job->has_failed = gif && !write_frames(job, gif, job->error);
    return gif && cgif_close(gif) == CGIF_OK && !job->has_failed;
}

/* The GIF replaces an older file only once it is complete. */
static bool write_gif(FilmJob *job, const char *path, Error *error)
{
    const char *name = basename(path);
    Error file_error;
    Directory folder;
    job->error = error;
    if (!directory_make(&folder, &working_directory,
                        name > path ? path_format("%.*s", (int)(name - path), path).text : ".",
                        error))
        return false;
    bool written = file_replace(&folder, name, put_gif, &job, &file_error);
    directory_close(&folder);
    if (!written && !job->has_failed)
        *error = file_error;
    return written;
}

static bool check_options(const Options *options, Error *error)
{
    const char *out = options->request.out;
    const char *stills = options->film.stills;
    if (!options->request.source)
        return error_input(error, "film needs a SOURCE");
    if (!out && !stills)
        return error_input(error, "film needs --out FILE.gif or --stills DIR");
    if (out && (strlen(out) < strlen(".gif") ||
                strcasecmp(out + strlen(out) - strlen(".gif"), ".gif") != 0))
        return error_input(
            error, "--out must end in .gif (for other formats, give --stills DIR to ffmpeg)");
    return !stills || !path_exists(path_join(stills, "00000.png").text) ||
           error_input(error, "%s already has stills (choose another folder)", stills);
}

bool command_film(const Options *options, Error *error)
{
    if (!check_options(options, error))
        return false;
    signals_catch();
    const char *out = options->request.out;
    FilmJob job = {options};
    const Film *film = &job.film;
    bool ok = prepare(&job, error) &&
              (out ? write_gif(&job, out, error) : write_frames(&job, NULL, error));
    progress_clear();
    if (ok && !signals_received())
        replay_source_note_end(film->sim[0], job.stop);
    if (ok)
        cli_message("wrote %" PRIu64 " frames of %dx%d pixels to %s", job.frames, film->image.width,
                    film->image.height, out ? out : options->film.stills);
    film_close(&job.film);
    for (size_t i = 0; i < film->count; i++)
        sim_close(film->sim[i]);
    directory_close(&job.stills);
    return ok;
}
