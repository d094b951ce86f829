from onesuit.cli import main

main()
