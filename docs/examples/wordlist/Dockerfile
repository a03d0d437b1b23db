FROM python:3.11-slim
RUN apt-get update && apt-get install -y socat
WORKDIR /app
COPY chall.py .
COPY flag.txt /flag.txt
RUN mv /flag.txt /flag-$(head -c 8 /dev/urandom | od -An -tx1 | tr -d ' ').txt
CMD socat TCP-LISTEN:1337,reuseaddr,fork EXEC:"python3 chall.py",stderr
