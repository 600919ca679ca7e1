services:
  tickwire:
    build: .
    ports:
      - "8080:8080"
    environment:
      # Taken from your shell. Left unset, the server generates a token and logs it.
      - TICKWIRE_ADMIN_TOKEN
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 40s

volumes:
  data:
