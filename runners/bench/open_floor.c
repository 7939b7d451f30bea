/* The peer of the vector tier: its loop for a running, turning player under MBF's rules, in plain C.
 * It reads the sine table and each world's angle, friction and move factor, and prints its time and a checksum. */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TILE = 256, SINES = 10240, UNIT = 0x10000, FORWARD = 50, ROOM = 1 << 30, PART = 500 };

static int32_t finesine[SINES];

static inline int32_t mul(int32_t a, int32_t b) { return ((a >> 8) * b + ((a & 255) * b >> 8)) >> 8; }
static inline int32_t min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max(int32_t a, int32_t b) { return a > b ? a : b; }

static int64_t run_tile(const int32_t *worlds, int tics, uint32_t turn) {
    uint32_t angle[TILE];
    int32_t friction[TILE], factor[TILE], momx[TILE] = {0}, momy[TILE] = {0}, top_speed[TILE] = {0};
    int64_t checksum = 0;
    for (int i = 0; i < TILE; i++) {
        angle[i] = worlds[3 * i], friction[i] = worlds[3 * i + 1], factor[i] = worlds[3 * i + 2];
    }
    for (int done = 0; done < tics; done += PART) { /* in parts, so that 32 bits hold a position */
        int32_t x[TILE] = {0}, y[TILE] = {0}, distance[TILE] = {0}, left_room[TILE] = {0}, sine[TILE], cosine[TILE];
        for (int tic = done; tic < min(done + PART, tics); tic++) {
            for (int i = 0; i < TILE; i++) {
                angle[i] += turn;
                sine[i] = finesine[angle[i] >> 19], cosine[i] = finesine[(angle[i] >> 19) + 2048];
            }
            for (int i = 0; i < TILE; i++) {
                int32_t speed = abs(momx[i]) + abs(momy[i]) - (min(abs(momx[i]), abs(momy[i])) >> 1);
                int32_t gear = friction[i] < 0xe800 ? (speed > 15000) + (speed > 30000) + (speed > 60000) : 0;
                int32_t thrust = FORWARD * factor[i] << gear;
                int32_t mx = min(max(momx[i] + mul(thrust, cosine[i]), -30 * UNIT), 30 * UNIT);
                int32_t my = min(max(momy[i] + mul(thrust, sine[i]), -30 * UNIT), 30 * UNIT);
                int32_t is_split = max(abs(mx), abs(my)) > 15 * UNIT;
                int32_t dx = mx & ~(is_split & (mx > 0)), dy = my & ~(is_split & (my > 0));
                x[i] += dx, y[i] += dy;
                left_room[i] |= max(abs(x[i]), abs(y[i])) > ROOM;
                momx[i] = mul(mx, friction[i]), momy[i] = mul(my, friction[i]);
                int32_t moved = sqrtf((float)dx * (float)dx + (float)dy * (float)dy);
                distance[i] += moved, top_speed[i] = max(top_speed[i], moved);
            }
        }
        for (int i = 0; i < TILE; i++) checksum += (int64_t)x[i] + y[i] + distance[i] + left_room[i];
    }
    for (int i = 0; i < TILE; i++) checksum += top_speed[i];
    return checksum;
}

int main(int argc, char **argv) {
    if (argc != 6) return 2;
    int count = atoi(argv[2]), tics = atoi(argv[3]), turn = atoi(argv[4]), rounds = atoi(argv[5]);
    int32_t *worlds = malloc(3 * sizeof(int32_t) * count);
    FILE *file = fopen(argv[1], "rb");
    if (!file || fread(finesine, 4, SINES, file) != SINES || fread(worlds, 12, count, file) != (size_t)count) return 2;

    int64_t checksum = 0;
    clock_t start = clock();
    for (int round = 0; round < rounds; round++) {
        for (int first = 0; first < count; first += TILE) checksum += run_tile(worlds + 3 * first, tics, turn << 16);
    }
    printf("%f %lld\n", (double)(clock() - start) / CLOCKS_PER_SEC, (long long)(checksum / rounds));
    return 0;
}
