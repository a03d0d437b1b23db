imports: {allowed: [gc]}
