FROM python:3 AS app

FROM pwn.red/jail
COPY --from=app / /srv
COPY --chmod=755 main.py /srv/app/run
COPY flag.txt /srv/flag.txt
RUN mv /srv/flag.txt /srv/flag-$(head -c 8 /dev/urandom | xxd -p).txt
ENV JAIL_TIME=30 JAIL_ENV_LONGEST=80
