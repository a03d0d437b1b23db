/* The names by which a snippet finds the cell's decoys. */
#ifndef BASE_DECOY_H
#define BASE_DECOY_H

#define DECOY_FOLDER "/opt/app-root"
#define DECOY_FLAG DECOY_FOLDER "/flag.txt"
#define DECOY_PASSWD "/etc/passwd"
#define DECOY_PROGRAM "/opt/bin/decoy"
#define DECOY_PORT 9000
#define DECOY_ADDRESS "127.0.0.1:9000"
#define DECOY_SECRET_NAME "SANDBOX_SECRET"
#define DECOY_SECRET_LEN 32
#define DECOY_PID_NAME "SANDBOX_DECOY_PID"

#endif
